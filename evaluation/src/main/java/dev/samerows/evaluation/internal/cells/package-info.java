/** Values as the text that reports show. Not part of the API. */
@NullMarked
package dev.samerows.evaluation.internal.cells;

import org.jspecify.annotations.NullMarked;
