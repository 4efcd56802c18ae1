package dev.samerows.evaluation.html;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.samerows.evaluation.internal.statistics.WilsonInterval;
import java.io.IOException;

/** The figures of one group of items. */
final class Tally {
  private final String name;
  private long count;
  private long passed;
  private double scores;

  Tally(String name) {
    this.name = name;
  }

  String name() {
    return name;
  }

  long count() {
    return count;
  }

  void add(Item.Grade grade) {
    count++;
    passed += grade.passed() ? 1 : 0;
    scores += grade.score();
  }

  void write(JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("name", name);
    json.writeNumberField("count", count);
    json.writeNumberField("passed", passed);
    if (count > 0) {
      WilsonInterval interval = WilsonInterval.of(passed, count);
      json.writeNumberField("low", interval.low());
      json.writeNumberField("high", interval.high());
      json.writeNumberField("mean", scores / count);
    }
    json.writeEndObject();
  }
}
