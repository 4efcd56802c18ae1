package dev.samerows.cli.internal.pack;

import dev.samerows.cli.internal.terminal.Console;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** {@code samerows pack}, which only holds its subcommands. */
@Command(
    name = "pack",
    description = "Generate a benchmark's database from its answers.",
    footerHeading = "%nExample:%n",
    footer = {"  samerows pack build shop.yaml --seed 1 --out shop", "  samerows pack verify shop"})
public final class PackCommand {
  private PackCommand() {}

  public static CommandLine.Model.CommandSpec create(Console console) {
    return new CommandLine(new PackCommand())
        .addSubcommand(new PackBuildCommand(console))
        .addSubcommand(new PackVerifyCommand(console))
        .getCommandSpec();
  }
}
