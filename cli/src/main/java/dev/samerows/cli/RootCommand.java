package dev.samerows.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;

/** {@code samerows} itself, which only holds the subcommands. */
@Command(
    name = "samerows",
    description = "Does this candidate SQL return the same rows as the gold SQL?",
    mixinStandardHelpOptions = true,
    versionProvider = RootCommand.Version.class,
    synopsisSubcommandLabel = "COMMAND",
    footerHeading = "%nExample:%n",
    footer = "  samerows judge pairs.jsonl --databases databases")
final class RootCommand {
  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = RootCommand.class.getPackage().getImplementationVersion();
      return new String[] {
        "samerows "
            + (version == null ? "(not packaged)" : version)
            + " on Java "
            + Runtime.version()
      };
    }
  }
}
