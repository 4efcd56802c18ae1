/** Dividing pairs among tasks, and the one judge of each executor. */
@NullMarked
package dev.samerows.spark.internal.judging;

import org.jspecify.annotations.NullMarked;
