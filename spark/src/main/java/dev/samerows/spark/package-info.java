/** Judging and suite building on Apache Spark. */
@NullMarked
package dev.samerows.spark;

import org.jspecify.annotations.NullMarked;
