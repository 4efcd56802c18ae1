/** From completions to numbers. */
module dev.samerows.rewards {
  requires transitive dev.samerows.comparators;
  requires static org.jspecify;

  exports dev.samerows.rewards;
}
