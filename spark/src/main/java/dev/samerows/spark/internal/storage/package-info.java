/** Databases on Hadoop file systems, and their copies on local disk. */
@NullMarked
package dev.samerows.spark.internal.storage;

import org.jspecify.annotations.NullMarked;
