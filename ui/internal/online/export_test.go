package online

var Suits = suits
