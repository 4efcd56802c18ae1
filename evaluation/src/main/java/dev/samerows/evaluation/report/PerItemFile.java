package dev.samerows.evaluation.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samerows.comparators.internal.python.PrintedForm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes each item's id, score and outcome as tab-separated text with a header. Thread-safe. */
public final class PerItemFile {
  private PerItemFile() {}

  /** Writes the file, replacing any that is there. */
  public static void write(BenchmarkResult result, Path file) throws IOException {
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
    Files.write(file, text.toString().getBytes(UTF_8));
  }

  /** An id can come from a file's name, and must stay one cell of text in a spreadsheet. */
  private static String cell(String id) {
    String text = !id.isEmpty() && "=+-@\t\r".indexOf(id.charAt(0)) >= 0 ? "'" + id : id;
    boolean plain =
        !text.contains("\t")
            && !text.contains("\n")
            && !text.contains("\r")
            && !text.contains("\"");
    return plain ? text : '"' + text.replace("\"", "\"\"") + '"';
  }
}
