/** The job for {@code spark-submit}, which only turns flags into Java calls. */
@NullMarked
package dev.samerows.spark.job;

import org.jspecify.annotations.NullMarked;
