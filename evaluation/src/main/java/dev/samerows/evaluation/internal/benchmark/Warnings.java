package dev.samerows.evaluation.internal.benchmark;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Collects warnings, one line for each cause however many items share it. Not thread-safe. */
public final class Warnings {
  private static final int PLACES_SHOWN = 5;

  private final Map<String, List<String>> placesByCause = new LinkedHashMap<>();

  /** Adds a warning about the whole run. */
  public void add(String cause) {
    placesByCause.putIfAbsent(cause, new ArrayList<>());
  }

  /** Adds a warning about one place, such as {@code index 7} or {@code line 8}. */
  public void add(String cause, String place) {

    placesByCause.computeIfAbsent(cause, unused -> new ArrayList<>()).add(place);
  }

  /** Returns the warnings, in the order in which their causes were first met. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    for (Map.Entry<String, List<String>> warning : placesByCause.entrySet()) {
      List<String> places = warning.getValue();
      int shown = Math.min(places.size(), PLACES_SHOWN);
      String where =
          String.join(", ", places.subList(0, shown))
              + (shown < places.size() ? " and " + (places.size() - shown) + " more" : "");
      lines.add(warning.getKey() + (places.isEmpty() ? "" : " (" + where + ")"));
    }
    return lines;
  }
}
