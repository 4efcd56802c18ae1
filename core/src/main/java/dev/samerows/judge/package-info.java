/** The executor: start at {@link dev.samerows.judge.Judge}. */
@NullMarked
package dev.samerows.judge;

import org.jspecify.annotations.NullMarked;
