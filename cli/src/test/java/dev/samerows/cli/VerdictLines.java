package dev.samerows.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samerows.evaluation.input.InputRecord;
import dev.samerows.evaluation.input.JsonRecords;
import java.io.ByteArrayInputStream;
import java.util.List;

/** Reads what {@code judge} wrote. */
final class VerdictLines {
  private VerdictLines() {}

  static List<InputRecord> parse(String out) {
    return out.lines()
        .map(line -> JsonRecords.of(new ByteArrayInputStream(line.getBytes(UTF_8)), "output"))
        .map(JsonRecords::next)
        .toList();
  }

  static List<String> outcomes(String out) {
    return parse(out).stream().map(verdict -> verdict.text("outcome")).toList();
  }
}
