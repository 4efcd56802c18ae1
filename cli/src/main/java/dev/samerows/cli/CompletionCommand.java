package dev.samerows.cli;

import dev.samerows.cli.internal.terminal.ExitStatus;
import java.util.concurrent.Callable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code samerows completion}. */
@Command(
    name = "completion",
    description = "Print a script that completes commands and flags in Bash and Zsh.",
    footerHeading = "%nExample:%n",
    footer = "  samerows completion > ~/.local/share/bash-completion/completions/samerows")
final class CompletionCommand implements Callable<Integer> {
  @Spec private CommandSpec command;

  @Override
  public Integer call() {
    CommandLine root = command.root().commandLine();
    root.getOut().print(AutoComplete.bash(root.getCommandName(), root));
    return ExitStatus.OK;
  }
}
