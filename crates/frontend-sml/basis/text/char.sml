(* public: signature CHAR, structure Char *)

signature CHAR =
sig
  eqtype char
  eqtype string
  val minChar : char
  val maxChar : char
  val maxOrd : int
  val ord : char -> int
  val chr : int -> char
  val succ : char -> char
  val pred : char -> char
  val compare : char * char -> order
  val < : char * char -> bool
  val <= : char * char -> bool
  val > : char * char -> bool
  val >= : char * char -> bool
  val contains : string -> char -> bool
  val notContains : string -> char -> bool
  val isAscii : char -> bool
  val toLower : char -> char
  val toUpper : char -> char
  val isAlpha : char -> bool
  val isAlphaNum : char -> bool
  val isCntrl : char -> bool
  val isDigit : char -> bool
  val isGraph : char -> bool
  val isHexDigit : char -> bool
  val isLower : char -> bool
  val isPrint : char -> bool
  val isSpace : char -> bool
  val isPunct : char -> bool
  val isUpper : char -> bool
  val toString : char -> StringKernel.string
  val scan : (CharKernel.char, 'a) StringCvt.reader -> (char, 'a) StringCvt.reader
  val fromString : StringKernel.string -> char option
  val toCString : char -> StringKernel.string
  val fromCString : StringKernel.string -> char option
end

structure Char : CHAR =
struct
  type string = string
  open Ascii

  val minChar = #"\000"
  val maxChar = #"\255"
  val maxOrd = 255
  val ord = ord
  val chr = chr
  fun succ c = chr (Raw.inc (ord c))
  fun pred c = chr (Raw.dec (ord c))
  fun compare (a : char, b) = if a < b then LESS else if a = b then EQUAL else GREATER

  fun contains (s : string) c =
    let fun loop i = i < size s andalso (Raw.sub (s, i) = c orelse loop (Raw.inc i))
    in loop 0 end

  fun notContains s c = not (contains s c)

  val toString = Escape.toSml
  val toCString = Escape.toC
  val scan = Escape.scanSml

  (* The first test spares the common case the search for gaps. *)
  fun fromString s =
    if size s > 0 andalso Escape.isPlain (Raw.sub (s, 0)) then SOME (Raw.sub (s, 0))
    else StringCvt.scanString scan s

  fun fromCString s = StringCvt.scanString Escape.scanC s

  open CharKernel
end
