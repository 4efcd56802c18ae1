/**
 * The HTTP server behind {@code samerows serve}. Start at {@link dev.samerows.cli.server.Server}.
 */
@NullMarked
package dev.samerows.cli.server;

import org.jspecify.annotations.NullMarked;
