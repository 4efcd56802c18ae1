package dev.samerows.cli;

import dev.samerows.DatabaseException;
import dev.samerows.evaluation.input.InputException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point of the {@code samerows} command. Runs are independent, on any thread. */
public final class Main {
  private Main() {}

  /** Runs the command on the process's own streams, and exits with its status. */
  public static void main(String[] args) {
    // System.out would hide a failed write.
    System.exit(run(System.in, new FileOutputStream(FileDescriptor.out), System.err, args));
  }

  /** Runs the command and returns its exit status. It closes none of the streams. */
  public static int run(InputStream in, OutputStream out, OutputStream err, String... args) {
    Console console = new Console(in, out, err);
    int status = commandLine(console, args).execute(args);
    if (console.out().checkError() && status == ExitStatus.OK) {
      console.err().println("samerows: standard output cannot be written");
      status = ExitStatus.BAD_INPUT;
    }
    console.err().flush();
    return status;
  }

  private static CommandLine commandLine(Console console, String[] args) {
    CommandLine root = new CommandLine(new RootCommand());
    boolean known =
        args.length > 0 && Subcommands.NAMES.contains(args[0]) && !args[0].equals("help");
    for (String name : known ? List.of(args[0]) : Subcommands.NAMES) {
      root.addSubcommand(name, Subcommands.create(name, console));
    }
    addHelp(root);
    return root.setOut(console.out())
        .setErr(console.err())
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setParameterExceptionHandler((e, unused) -> badUsage(e, console))
        .setExecutionExceptionHandler((e, command, parsed) -> failed(e, console));
  }

  private static void addHelp(CommandLine command) {
    if (command.getCommandSpec().findOption("--help") == null) {
      command
          .getCommandSpec()
          .addOption(
              CommandLine.Model.OptionSpec.builder("-h", "--help")
                  .usageHelp(true)
                  .description("Show this help.")
                  .build());
    }
    for (CommandLine subcommand : command.getSubcommands().values()) {
      addHelp(subcommand);
    }
  }

  private static int badUsage(ParameterException e, Console console) {
    console.err().println("samerows: " + e.getMessage());
    UnmatchedArgumentException.printSuggestions(e, console.err());
    console.err().println("See " + e.getCommandLine().getCommandSpec().qualifiedName() + " --help");
    return ExitStatus.BAD_INPUT;
  }

  private static int failed(Exception e, Console console) {
    console.out().flush();
    if (e instanceof InputException
        || e instanceof DatabaseException
        || e instanceof CommandException) {
      console.err().println("samerows: " + e.getMessage());
      return ExitStatus.BAD_INPUT;
    }
    if (e instanceof IOException || e instanceof UncheckedIOException) {
      console.err().println("samerows: " + e.getMessage());
      return ExitStatus.BAD_INPUT;
    }
    console.err().println("samerows: internal error; please report it with this trace:");
    e.printStackTrace(console.err());
    return ExitStatus.INTERNAL_ERROR;
  }
}
