package dev.samerows.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged job, through SparkSubmit, on two executor JVMs that have only Spark's own jars. */
class ClusterIT {
  @TempDir Path folder;

  @Test
  void twoExecutorsGiveTheCommandsVerdicts() throws Exception {
    assertThat(judgeOnCluster(false)).containsOnly("Success on 0", "Success on 1");
  }

  @Test
  void alsoWhenOneIsKilledMidJob() throws Exception {
    assertThat(judgeOnCluster(true))
        .anyMatch(task -> task.startsWith("lost"))
        .anyMatch(task -> task.startsWith("Resubmitted"));
  }

  /** Returns how each task that judged has ended. */
  private List<String> judgeOnCluster(boolean kill) throws Exception {
    Path pairs = folder.resolve("pairs.jsonl");
    Files.writeString(
        pairs,
        IntStream.range(0, 200)
            .mapToObj(n -> Workload.line("\"id\":" + n + ",", n, 20_000))
            .collect(Collectors.joining()));
    Path verdicts = folder.resolve("verdicts");
    String quickStart = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";
    ProcessBuilder submit =
        new ProcessBuilder(
                "./submit",
                "--master=local-cluster[2,1,1024]",
                "--driver-class-path=" + Path.of("target/test-classes").toAbsolutePath(),
                "--driver-java-options=" + quickStart,
                "--conf=spark.executor.extraJavaOptions=" + quickStart,
                "--conf=spark.cores.max=2",
                "--conf=spark.scheduler.minRegisteredResourcesRatio=1",
                "--conf=spark.extraListeners=" + ExecutorKiller.class.getName(),
                "--conf=spark.test.kill=" + kill,
                jobJar().toString(),
                "judge",
                pairs.toString(),
                "--databases=" + Workload.DATABASES,
                "--out=" + verdicts)
            .redirectOutput(folder.resolve("tasks").toFile())
            .redirectError(folder.resolve("log").toFile());
    submit.environment().put("JAVA_HOME", System.getProperty("java.home"));
    submit.environment().put("SPARK_LOCAL_DIRS", folder.toString());
    Process driver = submit.start();
    try {
      boolean ended = driver.waitFor(5, TimeUnit.MINUTES);
      assertThat(ended && driver.exitValue() == 0)
          .as(Files.readString(folder.resolve("log")))
          .isTrue();
    } finally {
      driver.descendants().forEach(ProcessHandle::destroyForcibly);
      driver.destroyForcibly();
    }
    assertThat(Workload.written(verdicts))
        .hasSize(1000)
        .isEqualTo(Workload.command("judge", pairs, "--databases", Workload.DATABASES));
    return Files.readAllLines(folder.resolve("tasks"));
  }

  private static Path jobJar() throws IOException {
    try (DirectoryStream<Path> jars = Files.newDirectoryStream(Path.of("target"), "*-job.jar")) {
      return jars.iterator().next();
    }
  }
}
