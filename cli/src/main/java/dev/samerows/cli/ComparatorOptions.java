package dev.samerows.cli;

import dev.samerows.comparators.ResultComparators;
import dev.samerows.compare.ResultComparator;
import java.util.Iterator;
import picocli.CommandLine.Option;

/** A mixin with the flags that say what "the same rows" means. */
final class ComparatorOptions {
  @Option(
      names = "--comparator",
      paramLabel = "NAME",
      completionCandidates = Names.class,
      description = "One of ${COMPLETION-CANDIDATES} (default: set).")
  private String name = "set";

  @Option(
      names = "--informative",
      description = "Let a member vote only where the gold returns a value that is not NULL.")
  private boolean informative;

  ResultComparator comparator() {
    try {
      ResultComparator comparator = ResultComparators.named(name);
      return informative ? ResultComparators.informative(comparator) : comparator;
    } catch (IllegalArgumentException e) {
      throw new CommandException(e.getMessage(), e);
    }
  }

  static final class Names implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return ResultComparators.names().iterator();
    }
  }
}
