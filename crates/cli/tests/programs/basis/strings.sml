(* Searching, splitting and escaping text. *)
fun show name f = print (name ^ ": " ^ (f () handle e => "raises " ^ exnName e) ^ "\n")
fun quoted s = "\"" ^ String.toString s ^ "\""
fun maybe NONE = "NONE"
  | maybe (SOME s) = quoted s

fun each list = String.concatWith " " (map quoted list)
fun isComma c = c = #","

val () = show "fields" (fn () => each (String.fields isComma ",a,,bc,"))
val () = show "fields of nothing" (fn () => each (String.fields isComma ""))
val () = show "tokens" (fn () => each (String.tokens isComma ",a,,bc,"))
val () = show "translate" (fn () =>
  String.translate (fn #"a" => "<<a>>" | #"n" => "" | c => str c) "bananas")
val () = show "order" (fn () =>
  each (map Bool.toString ["a" < "ab", "ab" < "b", "z" < "\200", "a" < "a", "" <= "", "b" > "ab"]))
val () = show "substring past the end" (fn () => substring ("abc", 2, 2))
val () = show "padding" (fn () => StringCvt.padLeft #"." 4 "ab" ^ StringCvt.padRight #"-" 3 "c")

val everything = CharVector.tabulate (256, chr)
val () = show "escapes" (fn () => String.toString "\000\a\t\^_\"\\~\127\255")
val () = show "C escapes" (fn () => String.toCString "\000\a\t\^_\"\\?'\255")
val () = show "round trip" (fn () =>
  Bool.toString (String.fromString (String.toString everything) = SOME everything
                 andalso String.fromCString (String.toCString everything) = SOME everything))
val () = show "C control" (fn () => maybe (String.fromCString "\\^H\\x41\\^a"))
val () = show "gaps" (fn () => maybe (String.fromString "a\\ \n\\b\\u0041\\066\\q"))
val () = show "bad escape" (fn () => maybe (String.fromString "\\256"))
val () = show "classes" (fn () =>
  each (map (fn holds => Int.toString (length (List.filter holds (explode everything))))
          [Char.isAlpha, Char.isAlphaNum, Char.isCntrl, Char.isGraph, Char.isHexDigit,
           Char.isPrint, Char.isPunct, Char.isSpace]))
val () = show "bool" (fn () => maybe (Option.map Bool.toString (Bool.fromString "  false!")))

val middle = Substring.substring ("xx  key = value  xx", 2, 15)
val () = show "trim" (fn () =>
  quoted (Substring.string (Substring.dropl Char.isSpace (Substring.dropr Char.isSpace middle))))
val () = show "position stays inside" (fn () =>
  quoted (Substring.string (#2 (Substring.position "xx" middle))))
val () = show "span" (fn () =>
  let val words = Substring.tokens Char.isSpace middle
  in Substring.string (Substring.span (hd words, List.last words)) end)

(* Every pattern of up to 4 letters in every text of up to 7, against the definition. *)
fun words 0 = [""]
  | words n = "" :: List.concat (map (fn w => ["a" ^ w, "b" ^ w]) (words (n - 1)))
fun firstAt (pattern, text, i) =
  if i = size text orelse String.isPrefix pattern (String.extract (text, i, NONE)) then i
  else firstAt (pattern, text, i + 1)
fun agrees pattern text =
  Substring.size (#1 (Substring.position pattern (Substring.full text))) = firstAt (pattern, text, 0)
val () = show "search" (fn () =>
  Bool.toString (List.all (fn pattern => List.all (agrees pattern) (words 7)) (words 4)))
