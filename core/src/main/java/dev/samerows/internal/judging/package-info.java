/** Turns a group into tasks, avoiding all the work that it can. */
@NullMarked
package dev.samerows.internal.judging;

import org.jspecify.annotations.NullMarked;
