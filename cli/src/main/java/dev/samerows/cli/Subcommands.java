package dev.samerows.cli;

import dev.samerows.cli.internal.benchmark.AuditCommand;
import dev.samerows.cli.internal.benchmark.BirdCommand;
import dev.samerows.cli.internal.benchmark.Spider2Command;
import dev.samerows.cli.internal.benchmark.SpiderCommand;
import dev.samerows.cli.internal.judge.DiffCommand;
import dev.samerows.cli.internal.judge.JudgeCommand;
import dev.samerows.cli.internal.labelled.ConfusionCommand;
import dev.samerows.cli.internal.labelled.LabelCommand;
import dev.samerows.cli.internal.labelled.SplitCommand;
import dev.samerows.cli.internal.pack.PackCommand;
import dev.samerows.cli.internal.serve.ServeCommand;
import dev.samerows.cli.internal.suite.SuiteCommand;
import dev.samerows.cli.internal.terminal.Console;
import java.util.List;

/** The list of subcommands. Each is made by name, so that a run loads only the one it uses. */
final class Subcommands {
  /** In the order of the help. */
  static final List<String> NAMES =
      List.of(
          "judge",
          "diff",
          "audit",
          "suite",
          "confusion",
          "split",
          "label",
          "pack",
          "serve",
          "bird",
          "spider",
          "spider2",
          "completion",
          "help");

  private Subcommands() {}

  /** Returns the subcommands that a run needs: all, if it describes them or names none. */
  static List<String> neededFor(String[] args) {
    String name = args.length > 0 ? args[0] : "";
    boolean alone = NAMES.contains(name) && !name.equals("help") && !name.equals("completion");
    return alone ? List.of(name) : NAMES;
  }

  /** Returns a picocli command, which is a {@code Callable<Integer>} or has subcommands. */
  static Object create(String name, Console console) {
    return switch (name) {
      case "judge" -> new JudgeCommand(console);
      case "diff" -> new DiffCommand(console);
      case "bird" -> new BirdCommand(console);
      case "spider" -> new SpiderCommand(console);
      case "spider2" -> new Spider2Command(console);
      case "serve" -> new ServeCommand(console);
      case "audit" -> new AuditCommand(console);
      case "suite" -> SuiteCommand.create(console);
      case "confusion" -> new ConfusionCommand(console);
      case "split" -> new SplitCommand(console);
      case "label" -> new LabelCommand(console);
      case "completion" -> new CompletionCommand();
      case "pack" -> PackCommand.create(console);
      case "help" -> new picocli.CommandLine.HelpCommand();
      default -> throw new IllegalArgumentException("no subcommand " + name);
    };
  }
}
