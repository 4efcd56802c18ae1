/** Reads files as people have them, and names the file, line and cause of what is wrong. */
@NullMarked
package dev.samerows.evaluation.input;

import org.jspecify.annotations.NullMarked;
