/** The Spider test suite's rules for rewriting SQL and comparing results. */
@NullMarked
package dev.samerows.comparators.internal.spider;

import org.jspecify.annotations.NullMarked;
