package dev.samerows.internal.engine.server;

import java.util.Set;

/**
 * The lower-case names that matter on one database.
 *
 * @param forbidden the server's own functions and tables that act or leak
 * @param volatileNames views and routines that may read the clock or randomness
 */
record Catalog(Set<String> forbidden, Set<String> volatileNames) {}
