package dev.samerows.cli.internal.server;

import java.io.IOException;

/** Answers the requests for one path. It may block, and an interrupt stops its queries. */
@FunctionalInterface
interface Route {
  Reply answer(Request request) throws IOException, InterruptedException;
}
