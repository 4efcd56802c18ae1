package dev.samerows.cli;

import java.nio.file.Path;

/** Files of the repository. Tests run in their module's folder. */
final class Checkout {
  static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
  static final Path PAIRS = ROOT.resolve("fixtures/examples/pairs.jsonl");
  static final Path DATABASES = ROOT.resolve("fixtures/examples/databases");

  private Checkout() {}
}
