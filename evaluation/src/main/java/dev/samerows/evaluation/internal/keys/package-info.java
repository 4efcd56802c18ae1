/** Keys under which two spellings of a query are one. Not part of the API. */
@NullMarked
package dev.samerows.evaluation.internal.keys;

import org.jspecify.annotations.NullMarked;
