/** Databases on a server, read through the user's JDBC driver. */
@NullMarked
package dev.samerows.internal.engine.server;

import org.jspecify.annotations.NullMarked;
