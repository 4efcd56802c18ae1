/** DuckDB, whose vectors are read through foreign calls or through its driver's raw bindings. */
@NullMarked
package dev.samerows.internal.engine.duckdb;

import org.jspecify.annotations.NullMarked;
