/** JSON as plain Java values, and the writing of it. Not part of the API. */
@NullMarked
package dev.samerows.evaluation.internal.json;

import org.jspecify.annotations.NullMarked;
