package dev.samerows.evaluation.internal.labelled;

import dev.samerows.evaluation.input.Label;
import dev.samerows.evaluation.input.LabelledPair;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns that say where a pair's label came from. */
public final class LabelColumns {
  public static final String METHOD = "label_method";
  public static final String DETAIL = "label_detail";
  public static final String AGREEMENT = "label_agreement";
  public static final String VOTES = "label_votes";
  public static final String FROM = "label_from";
  public static final String REPLACED = "replaced_label";

  private static final String GIVEN = "given";
  private static final Set<String> UNLABELLED = Set.of("pending", "gold_failed");
  private static final Set<String> EXECUTED =
      Set.of("identical", "invalid", "original", "witness", "executed");

  private LabelColumns() {}

  /** Sets a label and its method, notes any other label that it replaces, and clears the rest. */
  public static LabelledPair relabel(LabelledPair pair, @Nullable Label label, String method) {
    Optional<Label> replaced = pair.label().filter(old -> old != label);
    LabelledPair changed =
        pair.without(List.of(DETAIL, AGREEMENT, VOTES, FROM)).withLabel(label).with(METHOD, method);
    return replaced.map(old -> changed.with(REPLACED, old.label())).orElse(changed);
  }

  /** Gives a pair the label and the method of a near copy, which it names. */
  public static KeyedPair copy(KeyedPair source, KeyedPair pair) {
    return copy(source, pair, source.pair().column(METHOD).orElse(GIVEN));
  }

  /** Gives a pair the label of a near copy, which it names. */
  public static KeyedPair copy(KeyedPair source, KeyedPair pair, String method) {
    Label label = source.pair().requireLabel();
    return pair.with(relabel(pair.pair(), label, method).with(FROM, source.id()));
  }

  /** Marks a label that nothing has confirmed or replaced, unless it has a method of its own. */
  public static LabelledPair asGiven(LabelledPair pair) {
    boolean own = pair.column(METHOD).filter(method -> !UNLABELLED.contains(method)).isPresent();
    return own ? pair : pair.with(METHOD, GIVEN);
  }

  /** Returns whether a pair's label rests on running its queries, or on their being the same. */
  public static boolean isExecuted(LabelledPair pair) {
    return EXECUTED.contains(pair.column(METHOD).orElse("").toLowerCase(Locale.ROOT));
  }

  /** Returns whether a whole panel voted for a pair's label. */
  public static boolean isUnanimous(LabelledPair pair) {
    return pair.column(AGREEMENT).orElse("").equalsIgnoreCase("unanimous");
  }
}
