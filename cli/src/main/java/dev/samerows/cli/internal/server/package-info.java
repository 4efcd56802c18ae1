/**
 * The HTTP server behind {@code samerows serve}. Start at {@link
 * dev.samerows.cli.internal.server.Server}.
 */
@NullMarked
package dev.samerows.cli.internal.server;

import org.jspecify.annotations.NullMarked;
