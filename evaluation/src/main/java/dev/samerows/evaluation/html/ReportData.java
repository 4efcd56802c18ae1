package dev.samerows.evaluation.html;

import static dev.samerows.evaluation.internal.json.JsonOutput.writeTexts;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.samerows.evaluation.internal.cells.Cells;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects what {@code report.js} draws. The figures count every item, listed or not. */
final class ReportData {
  private static final int MOST_ITEMS = 100_000;
  private static final int MOST_CHARACTERS = 20_000;
  private static final List<String> DIFFICULTIES =
      List.of("simple", "easy", "moderate", "medium", "challenging", "hard", "extra");

  /** What a kind of report calls its items, those that pass, and the reasons of the others. */
  record Words(String title, String noun, String passLabel, String causeLabel) {}

  final Map<String, String> facts = new LinkedHashMap<>();
  final List<String> warnings = new ArrayList<>();
  private final Words words;
  private final List<Item> items = new ArrayList<>();
  private final Tally total = new Tally("all");
  private final Map<String, Tally> databases = new HashMap<>();
  private final Map<String, Tally> difficulties = new HashMap<>();
  private final Map<String, Tally> outcomes = new HashMap<>();
  private final Map<String, Tally> causes = new HashMap<>();
  private boolean graded;

  ReportData(Words words) {
    this.words = words;
  }

  void add(Item item) {
    Item.Grade grade = item.grade();
    total.add(grade);
    count(databases, item.database(), grade);
    count(difficulties, item.difficulty(), grade);
    count(outcomes, grade.outcome(), grade);
    item.causes().forEach(cause -> count(causes, cause, grade));
    graded |= grade.score() != (grade.passed() ? 1 : 0);
    if (items.size() < MOST_ITEMS) {
      items.add(item);
    }
  }

  void write(JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("title", words.title());
    json.writeStringField("noun", words.noun());
    json.writeStringField("passLabel", words.passLabel());
    json.writeStringField("causeLabel", words.causeLabel());
    json.writeBooleanField("graded", graded);
    json.writeArrayFieldStart("facts");
    for (Map.Entry<String, String> fact : facts.entrySet()) {
      json.writeArray(new String[] {fact.getKey(), fact.getValue()}, 0, 2);
    }
    json.writeEndArray();
    List<String> notes = new ArrayList<>(warnings);
    if (total.count() > MOST_ITEMS) {
      notes.add("the table lists the first " + MOST_ITEMS + " items; the figures count all");
    }
    writeTexts(json, "warnings", notes);
    writeFigures(json);
    // A gold stands beside each of its candidates, so items refer to texts by number.
    Map<String, Integer> texts = new LinkedHashMap<>();
    json.writeArrayFieldStart("items");
    for (Item item : items) {
      writeItem(json, item, texts);
    }
    json.writeEndArray();
    writeTexts(json, "texts", List.copyOf(texts.keySet()));
    json.writeEndObject();
  }

  private void writeFigures(JsonGenerator json) throws IOException {
    Comparator<Tally> byName = Comparator.comparing(Tally::name);
    Comparator<Tally> byCount = Comparator.comparing(Tally::count).reversed().thenComparing(byName);
    Comparator<Tally> easyFirst =
        Comparator.comparing(tally -> DIFFICULTIES.indexOf(tally.name().toLowerCase(Locale.ROOT)));
    json.writeFieldName("total");
    total.write(json);
    writeGroups(json, "databases", databases, byName);
    writeGroups(json, "difficulties", difficulties, easyFirst.thenComparing(byName));
    writeGroups(json, "outcomes", outcomes, byCount);
    writeGroups(json, "causes", causes, byCount);
  }

  private static void count(Map<String, Tally> groups, @Nullable String name, Item.Grade grade) {
    if (name != null) {
      groups.computeIfAbsent(name, Tally::new).add(grade);
    }
  }

  private static void writeGroups(
      JsonGenerator json, String name, Map<String, Tally> groups, Comparator<Tally> order)
      throws IOException {
    json.writeArrayFieldStart(name);
    for (Tally group : groups.values().stream().sorted(order).toList()) {
      group.write(json);
    }
    json.writeEndArray();
  }

  private static void writeItem(JsonGenerator json, Item item, Map<String, Integer> texts)
      throws IOException {
    json.writeStartObject();
    json.writeStringField("id", item.id());
    json.writeStringField("db", item.database());
    json.writeStringField("difficulty", item.difficulty());
    json.writeStringField("outcome", item.grade().outcome());
    json.writeNumberField("score", item.grade().score());
    json.writeStringField("member", item.grade().member());
    json.writeNumberField("message", number(item.grade().message(), texts));
    writeTexts(json, "causes", item.causes());
    json.writeArrayFieldStart("queries");
    for (Map.Entry<String, String> query : item.queries().entrySet()) {
      json.writeStartArray();
      json.writeString(query.getKey());
      json.writeNumber(number(query.getValue(), texts));
      json.writeEndArray();
    }
    json.writeEndArray();
    json.writeArrayFieldStart("parts");
    for (Item.Part part : item.parts()) {
      json.writeStartObject();
      json.writeNumberField("title", number(part.title(), texts));
      json.writeArrayFieldStart("exhibits");
      for (Item.Exhibit exhibit : part.exhibits()) {
        writeExhibit(json, exhibit, texts);
      }
      json.writeEndArray();
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private static void writeExhibit(
      JsonGenerator json, Item.Exhibit exhibit, Map<String, Integer> texts) throws IOException {
    json.writeStartObject();
    json.writeNumberField("caption", number(exhibit.caption(), texts));
    if (exhibit.sql() != null) {
      json.writeNumberField("sql", number(exhibit.sql(), texts));
    }
    json.writeFieldName("columns");
    writeNumbers(json, exhibit.columnNames(), texts);
    json.writeArrayFieldStart("rows");
    for (List<String> row : exhibit.rows()) {
      writeNumbers(json, row, texts);
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private static void writeNumbers(JsonGenerator json, List<String> row, Map<String, Integer> texts)
      throws IOException {
    json.writeStartArray();
    for (String cell : row) {
      json.writeNumber(number(cell, texts));
    }
    json.writeEndArray();
  }

  private static int number(String text, Map<String, Integer> texts) {
    return texts.computeIfAbsent(Cells.clip(text, MOST_CHARACTERS), unused -> texts.size());
  }
}
