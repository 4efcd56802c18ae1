/** SHA-256 in the forms that reports and keys use. Not part of the API. */
@NullMarked
package dev.samerows.evaluation.internal.digest;

import org.jspecify.annotations.NullMarked;
