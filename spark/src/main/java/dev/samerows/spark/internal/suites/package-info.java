/** Building suites, one database in each task. */
@NullMarked
package dev.samerows.spark.internal.suites;

import org.jspecify.annotations.NullMarked;
