package dev.samerows.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samerows.evaluation.input.InputRecord;
import dev.samerows.evaluation.input.JsonRecords;
import dev.samerows.evaluation.input.TextInput;
import java.io.ByteArrayInputStream;
import java.util.List;

/** Reads what {@code judge} wrote. */
final class VerdictLines {
  private VerdictLines() {}

  static List<InputRecord> parse(String out) {
    return out.lines()
        .map(line -> TextInput.of(new ByteArrayInputStream(line.getBytes(UTF_8)), "output"))
        .map(line -> JsonRecords.of(line).next())
        .toList();
  }

  static List<String> outcomes(String out) {
    return parse(out).stream().map(verdict -> verdict.text("outcome")).toList();
  }
}
