module consumer {
  requires dev.samerows.comparators;
}
