package imports

var LikelyEncodings = likelyEncodings
