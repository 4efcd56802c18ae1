/**
 * CSV as pandas 2.2 reads and writes it by default. Spider 2.0's scores rest on its quirks, which
 * no CSV library shares. Not part of the API.
 */
@NullMarked
package dev.samerows.evaluation.internal.pandas;

import org.jspecify.annotations.NullMarked;
