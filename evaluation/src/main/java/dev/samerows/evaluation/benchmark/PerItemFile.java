package dev.samerows.evaluation.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samerows.comparators.internal.python.PrintedForm;
import dev.samerows.evaluation.internal.cells.Cells;
import java.io.IOException;
import java.io.OutputStream;

/** Writes each item's id, score and outcome as tab-separated text with a header. */
final class PerItemFile {
  private PerItemFile() {}

  static void write(BenchmarkResult result, OutputStream out) throws IOException {
    StringBuilder text = new StringBuilder(cell(result.idColumn())).append("\tscore\toutcome\n");
    for (ScoredItem item : result.items()) {
      double score = item.score();
      text.append(cell(item.id()))
          .append('\t')
          .append(score == Math.rint(score) ? PrintedForm.fixed(score, 0) : PrintedForm.of(score))
          .append('\t')
          .append(item.verdict().outcome().label())
          .append('\n');
    }
    out.write(text.toString().getBytes(UTF_8));
    out.flush();
  }

  /** An id can come from a file's name, and must stay one cell of text in a spreadsheet. */
  private static String cell(String id) {
    String text = Cells.notAFormula(id);
    boolean plain =
        !text.contains("\t")
            && !text.contains("\n")
            && !text.contains("\r")
            && !text.contains("\"");
    return plain ? text : '"' + text.replace("\"", "\"\"") + '"';
  }
}
