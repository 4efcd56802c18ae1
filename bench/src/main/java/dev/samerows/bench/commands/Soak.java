package dev.samerows.bench.commands;

import dev.samerows.EnginePath;
import dev.samerows.Group;
import dev.samerows.Limits;
import dev.samerows.Outcome;
import dev.samerows.Verdict;
import dev.samerows.bench.data.Scratch;
import dev.samerows.comparators.ResultComparators;
import dev.samerows.judge.Judge;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "soak",
    description =
        "Judge generated candidates, one in a hundred hostile, and check that nothing grows"
            + " and that one thread without caches gives the same verdicts.",
    footer = "%nExample: bench/run soak --candidates 100000")
final class Soak extends Measurement {
  private static final int SAMPLES = 20;
  private static final int SHOWN_FAULTS = 10;
  private static final Outcome[] OUTCOMES = Outcome.values();

  private record Sample(long resident, long heap, long threads, long files) {}

  @Option(names = "--candidates", description = "How many, rounded up to groups of 16.")
  int candidates = 1_000_000;

  @Option(names = "--threads", description = "Threads of the first run.")
  int threads = Math.max(2, Runtime.getRuntime().availableProcessors());

  @Option(names = "--timeout", description = "Seconds for a query.")
  double timeout = 1;

  @Option(names = "--engine", description = "auto, native or jdbc.")
  EnginePath path = EnginePath.AUTO;

  @Option(names = "--seed", description = "Chooses the candidates.")
  int seed = 1;

  private int faults;

  @Override
  void measure() throws IOException, SQLException {
    requireUsage(Footprint.isAvailable(), "this command needs Linux's /proc");
    int least = SAMPLES * SoakWorkload.GROUP_SIZE;
    requireUsage(candidates >= least, "--candidates must be at least " + least);
    int groups = (candidates - 1) / SoakWorkload.GROUP_SIZE + 1;
    byte[] outcomes = new byte[groups * SoakWorkload.GROUP_SIZE];
    try (Scratch scratch = new Scratch()) {
      SoakWorkload workload = new SoakWorkload(scratch, seed);
      List<Sample> samples = soak(workload, groups, outcomes);
      checkFlat("resident MiB", samples, sample -> sample.resident() / MIB, 48);
      checkFlat("heap MiB", samples, sample -> sample.heap() / MIB, 8);
      checkFlat("threads", samples, Sample::threads, 4);
      checkFlat("open files", samples, Sample::files, 4);
      repeatPlainly(workload, groups, outcomes);
    }
    check(faults == 0, faults + " verdicts are wrong or differ");
  }

  private List<Sample> soak(SoakWorkload workload, int groups, byte[] outcomes) {
    List<Sample> samples = new ArrayList<>();
    Map<String, Integer> counts = new TreeMap<>();
    long start = System.nanoTime();
    // A small gold cache fills early, and so cannot be mistaken for a leak.
    try (Judge judge = builder().threads(threads).goldCacheBytes(2 * MIB).build()) {
      print(describe(judge) + ", " + threads + " threads");
      print("candidates  seconds  resident MiB  heap MiB  threads  open files");
      Iterator<List<Verdict>> verdicts = verdicts(judge, workload, groups);
      for (int number = 0; number < groups; number++) {
        SoakWorkload.Labelled made = workload.group(number);
        List<Verdict> group = verdicts.next();
        for (int position = 0; position < group.size(); position++) {
          Verdict verdict = group.get(position);
          SoakWorkload.Kind kind = made.kinds().get(position);
          outcomes[number * SoakWorkload.GROUP_SIZE + position] = code(verdict);
          counts.merge(
              kind.name().toLowerCase(Locale.ROOT) + " " + verdict.outcome().label(),
              1,
              Integer::sum);
          if (verdict.accepted() != (kind == SoakWorkload.Kind.RIGHT)) {
            fault(made.group(), position, "is " + kind + " but got " + verdict);
          }
        }
        if ((number + 1L) * SAMPLES / groups > samples.size()) {
          samples.add(sample((number + 1) * SoakWorkload.GROUP_SIZE, start));
        }
      }
    }
    counts.forEach((name, count) -> print("%,10d %s".formatted(count, name)));
    return samples;
  }

  private void repeatPlainly(SoakWorkload workload, int groups, byte[] outcomes) {
    long start = System.nanoTime();
    int equal = 0;
    try (Judge judge = builder().threads(1).avoidWork(false).build()) {
      Iterator<List<Verdict>> verdicts = verdicts(judge, workload, groups);
      for (int number = 0; number < groups; number++) {
        List<Verdict> group = verdicts.next();
        for (int position = 0; position < group.size(); position++) {
          byte first = outcomes[number * SoakWorkload.GROUP_SIZE + position];
          if (first == code(group.get(position))) {
            equal++;
          } else {
            fault(
                workload.group(number).group(),
                position,
                "got " + OUTCOMES[first].label() + ", and alone " + group.get(position));
          }
        }
      }
    }
    print(
        "one thread without caches: %,d of %,d outcomes equal, %.1f s"
            .formatted(equal, outcomes.length, secondsSince(start)));
  }

  private Sample sample(int judged, long start) {
    Sample now =
        new Sample(
            Footprint.residentBytes(),
            Footprint.liveHeapBytes(),
            Footprint.threads(),
            Footprint.openFiles());
    print(
        "%,10d %8.1f %13d %9d %8d %11d"
            .formatted(
                judged,
                secondsSince(start),
                now.resident() / MIB,
                now.heap() / MIB,
                now.threads(),
                now.files()));
    return now;
  }

  private void checkFlat(
      String name, List<Sample> samples, ToLongFunction<Sample> quantity, long allowedGrowth) {
    Trend trend = Trend.of(samples.stream().mapToLong(quantity).toArray());
    print(
        "%s: %d in the second quarter, %d in the last"
            .formatted(name, trend.early(), trend.late()));
    check(trend.isFlat(allowedGrowth), name + " grew by more than " + allowedGrowth);
  }

  private void fault(Group group, int position, String problem) {
    if (++faults <= SHOWN_FAULTS) {
      print(
          "%s: %.200s %s"
              .formatted(group.environment(), group.candidates().get(position), problem));
    }
  }

  private Judge.Builder builder() {
    Limits limits = withTimeout(timeout).withWorkSteps(200_000).withRows(100_000);
    return Judge.builder(ResultComparators.bag()).enginePath(path).limits(limits);
  }

  @SuppressWarnings("EnumOrdinal") // The code never leaves this process.
  private static byte code(Verdict verdict) {
    return (byte) verdict.outcome().ordinal();
  }

  private static Iterator<List<Verdict>> verdicts(Judge judge, SoakWorkload workload, int groups) {
    return judge
        .compareAll(IntStream.range(0, groups).mapToObj(number -> workload.group(number).group()))
        .iterator();
  }
}
