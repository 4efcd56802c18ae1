package dev.samerows.evaluation.bird;

import dev.samerows.evaluation.benchmark.BenchmarkResult;
import dev.samerows.evaluation.benchmark.ScoredItem;
import dev.samerows.evaluation.internal.benchmark.OfficialTable;
import java.util.ArrayList;
import java.util.List;

/** The official report: mean scores by difficulty, on a scale of 100. */
final class BirdTable {
  static final List<String> DIFFICULTIES = List.of("simple", "moderate", "challenging");

  private record Layout(String opening, String banner, String label, String closing) {}

  private BirdTable() {}

  static void addTo(
      BenchmarkResult.Builder result,
      BirdMetric metric,
      BirdEdition edition,
      List<ScoredItem> items) {
    List<String> columns = new ArrayList<>(DIFFICULTIES);
    columns.add("total");
    OfficialTable table = new OfficialTable(columns, 100);
    for (ScoredItem item : items) {
      item.difficulty().filter(DIFFICULTIES::contains).ifPresent(d -> table.add(d, item.score()));
      table.add("total", item.score());
    }
    Layout layout = layout(metric, edition);
    result.officialOutput(
        String.join(
            "\n",
            layout.opening(),
            table.print(layout.banner(), layout.label(), 2) + "=".repeat(91),
            layout.closing()));
    table.means().forEach(result::score);
  }

  /** Only EX is in both editions. The other metrics print as their one script does. */
  private static Layout layout(BirdMetric metric, BirdEdition edition) {
    return switch (metric) {
      case EX ->
          edition == BirdEdition.ORIGINAL
              ? original(banner("ACCURACY"), "accuracy")
              : miniDev("EX", "EX", "EX");
      case SOFT_F1 -> miniDev("Soft F1", "Soft-F1", "EX");
      case VES -> original("=".repeat(41) + "    VES   " + "=".repeat(40), "ves");
      case R_VES -> miniDev("R-VES", "R-VES", "R-VES");
      case STEPS -> original(banner("STEPS"), "steps");
    };
  }

  private static Layout original(String banner, String label) {
    return new Layout("start calculate", banner, label, "Finished evaluation\n");
  }

  private static Layout miniDev(String started, String label, String finished) {
    return new Layout(
        "start calculate " + started,
        banner(label),
        label,
        "Finished " + finished + " evaluation for SQLite on Mini Dev set\n\n\n\n");
  }

  private static String banner(String title) {
    return "=".repeat(38) + "    " + title + "    " + "=".repeat(37);
  }
}
