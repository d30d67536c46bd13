package table

const TakeoverWords = takeoverWords
