/** What the commands on labelled pairs share. */
@NullMarked
package dev.samerows.evaluation.internal.labelled;

import org.jspecify.annotations.NullMarked;
