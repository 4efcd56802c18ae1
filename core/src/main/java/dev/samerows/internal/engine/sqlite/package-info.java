/** SQLite, through the system's library or through sqlite-jdbc's raw calls. */
@NullMarked
package dev.samerows.internal.engine.sqlite;

import org.jspecify.annotations.NullMarked;
