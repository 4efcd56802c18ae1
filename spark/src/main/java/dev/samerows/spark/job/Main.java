package dev.samerows.spark.job;

import dev.samerows.DatabaseException;
import dev.samerows.evaluation.InputException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import org.apache.spark.sql.SparkSession;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/**
 * The job for {@code spark-submit}. Its exit status is 0 when it ran, 2 for bad input and 70 for
 * any other failure.
 *
 * <p>Not thread-safe, and for one run in a JVM of its own: it stops the JVM's Spark session, and
 * ends the JVM on a failure. A program calls {@link dev.samerows.spark.SparkJudge} or {@link
 * dev.samerows.spark.SparkSuiteBuilder} instead.
 */
@Command(
    name = "spark-submit JAR",
    description = "samerows on Apache Spark. Paths may be on any Hadoop file system.",
    subcommands = {JudgeJob.class, Main.Suite.class},
    footerHeading = "%nExample:%n",
    footer = {
      "  spark-submit JAR judge pairs.jsonl --databases databases --out verdicts",
      "where JAR is samerows-spark-VERSION-job.jar, and a line of pairs.jsonl is",
      "  {\"id\": 1, \"db\": \"shop\", \"gold\": \"SELECT 2\", \"candidates\": [\"SELECT 1 + 1\"]}"
    })
public final class Main {
  private static final int BAD_INPUT = 2;
  private static final int INTERNAL_ERROR = 70;

  @Command(
      name = "suite",
      description = "Make databases on which wrong SQL shows.",
      subcommands = SuiteBuildJob.class,
      footerHeading = "%nExample:%n",
      footer = SuiteBuildJob.EXAMPLE)
  static final class Suite {}

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private Main() {}

  /** Runs the job, and stops its session. */
  public static void main(String[] arguments) {
    PrintWriter out = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
    int status = commandLine().setOut(out).execute(arguments);
    if (status != 0) {
      System.exit(status);
    }
    if (SparkSession.getDefaultSession().isDefined()) {
      session().stop();
    }
  }

  static CommandLine commandLine() {
    return new CommandLine(new Main())
        .setUsageHelpLongOptionsMaxWidth(28)
        .setUsageHelpWidth(100)
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExecutionExceptionHandler((e, command, parsed) -> failed(e, command.getErr()));
  }

  static SparkSession session() {
    return SparkSession.builder().getOrCreate();
  }

  private static int failed(Exception e, PrintWriter err) {
    for (Throwable cause = e; cause != null; cause = cause.getCause()) {
      if (cause instanceof InputException || cause instanceof DatabaseException) {
        err.println("samerows: " + cause.getMessage());
        return BAD_INPUT;
      }
    }
    if (e instanceof IllegalArgumentException
        || e instanceof UncheckedIOException
        || e instanceof IOException) {
      err.println("samerows: " + (e instanceof IOException ? e : e.getMessage()));
      return BAD_INPUT;
    }
    e.printStackTrace(err);
    return INTERNAL_ERROR;
  }
}
