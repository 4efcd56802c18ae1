/** Where the clauses of a query lie, found with the lexer alone. Not part of the API. */
@NullMarked
package dev.samerows.evaluation.internal.outline;

import org.jspecify.annotations.NullMarked;
