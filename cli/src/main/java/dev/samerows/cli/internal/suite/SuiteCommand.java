package dev.samerows.cli.internal.suite;

import dev.samerows.cli.internal.terminal.Console;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** {@code samerows suite}, which only holds its subcommands. */
@Command(
    name = "suite",
    description = "Make databases on which wrong SQL shows.",
    footerHeading = "%nExample:%n",
    footer = {
      "  samerows suite build pairs.jsonl --databases databases --out suites",
      "  samerows judge pairs.jsonl --databases suites --comparator suite"
    })
public final class SuiteCommand {
  private SuiteCommand() {}

  public static CommandLine.Model.CommandSpec create(Console console) {
    return new CommandLine(new SuiteCommand())
        .addSubcommand(new SuiteBuildCommand(console))
        .addSubcommand(new SuiteWitnessCommand(console))
        .addSubcommand(new SuiteRulesCommand(console))
        .addSubcommand(new SuiteCheckCommand(console))
        .getCommandSpec();
  }
}
