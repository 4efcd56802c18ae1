/** Pairs from datasets and files, and answers back in their order. */
@NullMarked
package dev.samerows.spark.internal.input;

import org.jspecify.annotations.NullMarked;
