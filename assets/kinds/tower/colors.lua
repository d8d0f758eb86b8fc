return {
  well = "#0d0f15",
  panel = "#1b1e29",
  raised = "#272c3b",
  edge = "#323950",
  text = "#e6e9f0",
  dim = "#929ab0",
  gold = "#ffc857",
  green = "#5fd68b",
  red = "#ff5470",
  blue = "#5b9bff",
}
