/** The SQL lexer, and what can be known of a query from its tokens alone. */
@NullMarked
package dev.samerows.internal.sql;

import org.jspecify.annotations.NullMarked;
