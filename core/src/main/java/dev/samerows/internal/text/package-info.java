/** Text files as editors save them. */
@NullMarked
package dev.samerows.internal.text;

import org.jspecify.annotations.NullMarked;
