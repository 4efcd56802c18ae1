package dev.samerows.bench.jmh;

import dev.samerows.comparators.ResultComparators;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.openjdk.jmh.Main;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.format.ResultFormatFactory;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.NoBenchmarksException;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** What {@code mvn -pl bench jmh} starts: every suite on the newest JDK, then the scan on 17. */
public final class RunSuites {
  private static final int OLDEST_JDK = 17;
  private static final int FIRST_NATIVE_JDK = 22;
  private static final String NATIVE_PATH = "\\.nativePath";
  private static final String ALL_BUT_SCAN = "^(?!.*\\.Scan\\.)";

  private final CommandLineOptions given;
  private final List<RunResult> results = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  private RunSuites(CommandLineOptions given) {
    this.given = given;
  }

  /** Takes JMH's own arguments. */
  public static void main(String[] arguments) throws IOException, RunnerException {
    CommandLineOptions given;
    try {
      given = new CommandLineOptions(arguments);
    } catch (CommandLineOptionException e) {
      System.err.println("jmh.args: " + e.getMessage());
      System.exit(2);
      return;
    }
    if (given.shouldHelp()
        || given.shouldList()
        || given.shouldListWithParams()
        || given.shouldListProfilers()
        || given.shouldListResultFormats()) {
      Main.main(arguments);
    } else {
      System.exit(new RunSuites(given).run());
    }
  }

  private int run() throws RunnerException {
    if (given.getJvm().hasValue()) {
      measure(options());
    } else if (given.getForkCount().orElse(1) == 0) {
      note("Without a fork, everything runs on Maven's JDK.");
      measure(optionsFor(Runtime.version().feature()));
    } else {
      measureOnInstalledJdks();
    }
    if (results.isEmpty()) {
      notes.forEach(System.err::println);
      System.err.println("No benchmark matches. -Djmh.args=-l lists them.");
      return 2;
    }
    ResultFormatFactory.getInstance(resultFormat(), resultFile()).writeOut(results);
    System.out.println();
    System.out.print(Ratios.table(results.stream().map(Ratios.Score::of).toList()));
    System.out.println(
        "An operation is a row, or in Executor a candidate. Results: " + resultFile());
    notes.forEach(System.out::println);
    return 0;
  }

  private void measureOnInstalledJdks() throws RunnerException {
    List<Jdk> jdks = Jdk.installed();
    Jdk newest = jdks.get(0);
    measure(optionsFor(newest.feature()).jvm(newest.java().toString()));
    Optional<Jdk> oldest = jdks.stream().filter(jdk -> jdk.feature() == OLDEST_JDK).findFirst();
    if (oldest.isEmpty()) {
      note("Found no JDK 17, so the JDBC path is not measured there. Set JAVA_HOME_17.");
    } else if (newest.feature() != OLDEST_JDK) {
      measure(
          options().jvm(oldest.get().java().toString()).exclude(NATIVE_PATH).exclude(ALL_BUT_SCAN));
    }
  }

  private ChainedOptionsBuilder optionsFor(int jdk) {
    if (jdk >= FIRST_NATIVE_JDK) {
      return options();
    }
    note(
        "The native paths are NOT measured: they need JDK 22 or later, and this is JDK "
            + jdk
            + ". Name a newer one in a variable such as JAVA_HOME_25.");
    return options().exclude(NATIVE_PATH);
  }

  private ChainedOptionsBuilder options() {
    ChainedOptionsBuilder options =
        new OptionsBuilder()
            .parent(given)
            .shouldFailOnError(given.shouldFailOnError().orElse(true));
    if (given.getProfilers().isEmpty()) {
      options.addProfiler(GCProfiler.class);
    }
    if (!given.getParameter("comparator").hasValue()) {
      options.param("comparator", ResultComparators.names().toArray(String[]::new));
    }
    if (given.getResultFormat().hasValue() || given.getResult().hasValue()) {
      // JMH then writes each part of the run itself, and must write it where the whole will go.
      options.result(resultFile());
    }
    return options;
  }

  private ResultFormatType resultFormat() {
    return given.getResultFormat().orElse(ResultFormatType.JSON);
  }

  private String resultFile() {
    String suffix = resultFormat().name().toLowerCase(Locale.ROOT);
    return given.getResult().orElse("bench/target/jmh-result." + suffix);
  }

  private void measure(ChainedOptionsBuilder options) throws RunnerException {
    try {
      results.addAll(new Runner(options.build()).run());
    } catch (NoBenchmarksException noneOnThisJdk) {
      // The arguments may select only what runs on the other JDK.
    }
  }

  private void note(String note) {
    System.out.println(note);
    notes.add(note);
  }
}
