(* public: structure Date, signature DATE *)

signature DATE =
sig
  datatype weekday = Mon | Tue | Wed | Thu | Fri | Sat | Sun
  datatype month = Jan | Feb | Mar | Apr | May | Jun | Jul | Aug | Sep | Oct | Nov | Dec
  type date
  exception Date
  val date :
    {year : int, month : month, day : int, hour : int, minute : int, second : int,
     offset : Time.time option} -> date
  val year : date -> int
  val month : date -> month
  val day : date -> int
  val hour : date -> int
  val minute : date -> int
  val second : date -> int
  val weekDay : date -> weekday
  val yearDay : date -> int
  val offset : date -> Time.time option
  val isDst : date -> bool option
  val localOffset : unit -> Time.time
  val fromTimeLocal : Time.time -> date
  val fromTimeUniv : Time.time -> date
  val toTime : date -> Time.time
  val compare : date * date -> order
  val fmt : string -> date -> string
  val toString : date -> string
  val scan : (char, 'a) StringCvt.reader -> (date, 'a) StringCvt.reader
  val fromString : string -> date option
end

(* WASI has no time zone, so local time is UTC. *)
structure Date :> DATE =
struct
  datatype weekday = Mon | Tue | Wed | Thu | Fri | Sat | Sun
  datatype month = Jan | Feb | Mar | Apr | May | Jun | Jul | Aug | Sep | Oct | Nov | Dec
  exception Date

  (* `clock` is the date's own reading, in seconds from the start of 1970. *)
  type date =
    {year : int, month : int, day : int, clock : int64, offset : Time.time option,
     isDst : bool option}

  val weekdays = [Mon, Tue, Wed, Thu, Fri, Sat, Sun]
  val months = [Jan, Feb, Mar, Apr, May, Jun, Jul, Aug, Sep, Oct, Nov, Dec]

  fun indexOf (holds, list) =
    let
      fun loop (_, []) = NONE
        | loop (i, x :: rest) = if holds x then SOME i else loop (i + 1, rest)
    in
      loop (0, list)
    end

  fun fromClock (clock, offset, isDst) : date =
    let
      val (year, month, day) = Calendar.fromDayNumber (clock div 86400)
    in
      {year = Raw.fromInt64 year, month = Raw.fromInt64 month, day = Raw.fromInt64 day,
       clock = clock, offset = offset, isDst = isDst}
    end

  fun date {year, month, day, hour, minute, second, offset} =
    let
      val wide = Raw.toInt64Checked
      (* Whole days of the offset move into the date. *)
      val (extraDays, rest) =
        IntInf.quotRem (Time.toNanoseconds (getOpt (offset, Time.zeroTime)), 86400000000000)
      val month = valOf (indexOf (fn m => m = month, months))
      val days =
        Calendar.toDayNumber (wide year, wide month, wide day) + IntInfKernel.toInt64 extraDays
    in
      fromClock (((days * 24 + wide hour) * 60 + wide minute) * 60 + wide second,
                 if isSome offset then SOME (Time.fromNanoseconds rest) else NONE, NONE)
    end
    handle Overflow => raise Date

  fun year (d : date) = #year d
  fun month (d : date) = List.nth (months, #month d)
  fun day (d : date) = #day d
  fun hour (d : date) = Raw.fromInt64 (#clock d div 3600 mod 24)
  fun minute (d : date) = Raw.fromInt64 (#clock d div 60 mod 60)
  fun second (d : date) = Raw.fromInt64 (#clock d mod 60)
  fun offset (d : date) = #offset d
  fun isDst (d : date) = #isDst d

  fun weekDayIndex (d : date) = Raw.fromInt64 (Calendar.weekDay (#clock d div 86400))
  fun weekDay d = List.nth (weekdays, weekDayIndex d)
  fun yearDay (d : date) =
    Raw.fromInt64 (#clock d div 86400 - Calendar.yearStart (Raw.toInt64 (#year d)))

  fun localOffset () = Time.zeroTime

  fun fromTime offset t =
    fromClock (IntInfKernel.toInt64 (Time.toNanoseconds t div 1000000000), offset, SOME false)
    handle Overflow => raise Date

  fun fromTimeLocal t = fromTime NONE t
  fun fromTimeUniv t = fromTime (SOME Time.zeroTime) t

  (* An offset is west of UTC. *)
  fun toTime ({clock, offset, ...} : date) =
    Time.+ (Time.fromSeconds (IntInfKernel.fromInt64 clock), getOpt (offset, Time.zeroTime))

  fun compare (a : date, b : date) =
    if #clock a < #clock b then LESS else if #clock a > #clock b then GREATER else EQUAL

  (* Text, as in C's default locale *)

  val weekdayNames = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
  val monthNames =
    ["January", "February", "March", "April", "May", "June", "July", "August", "September",
     "October", "November", "December"]

  fun abbreviate name = String.substring (name, 0, 3)

  (* For a number that has at most `width` digits. *)
  fun padded (width, n) : string =
    let val text = Block.filled (width, #"0")
    in
      Numeral.write (text, Raw.toInt32 width, Bits.unsigned64 (Raw.toInt64 n), 0w10);
      Raw.freeze text
    end

  fun fmt format (d : date) =
    let
      fun week daysIntoWeek = padded (2, (yearDay d + 7 - daysIntoWeek) div 7)

      fun field #"a" = abbreviate (field #"A")
        | field #"A" = List.nth (weekdayNames, weekDayIndex d)
        | field #"b" = abbreviate (field #"B")
        | field #"B" = List.nth (monthNames, #month d)
        | field #"c" =
            fmt "%a %b " d ^ StringCvt.padLeft #" " 2 (Int.toString (day d)) ^ fmt " %X %Y" d
        | field #"d" = padded (2, day d)
        | field #"H" = padded (2, hour d)
        | field #"I" = padded (2, (hour d + 11) mod 12 + 1)
        | field #"j" = padded (3, yearDay d + 1)
        | field #"m" = padded (2, #month d + 1)
        | field #"M" = padded (2, minute d)
        | field #"p" = if hour d < 12 then "AM" else "PM"
        | field #"S" = padded (2, second d)
        | field #"U" = week ((weekDayIndex d + 1) mod 7)
        | field #"w" = Int.toString ((weekDayIndex d + 1) mod 7)
        | field #"W" = week (weekDayIndex d)
        | field #"x" = fmt "%m/%d/%y" d
        | field #"X" = fmt "%H:%M:%S" d
        | field #"y" = padded (2, year d mod 100)
        | field #"Y" = Int.toString (year d)
        | field #"Z" = if getOpt (offset d, Time.zeroTime) = Time.zeroTime then "UTC" else ""
        | field c = String.str c

      fun loop (#"%" :: c :: rest, pieces) = loop (rest, field c :: pieces)
        | loop (c :: rest, pieces) = loop (rest, String.str c :: pieces)
        | loop ([], pieces) = String.concat (List.rev pieces)
    in
      loop (String.explode format, [])
    end

  fun toString d = fmt "%a %b %d %H:%M:%S %Y" d

  fun scan getc stream =
    let
      exception Malformed
      fun expect NONE = raise Malformed
        | expect (SOME x) = x

      fun skip c stream =
        let val (found, rest) = expect (getc stream)
        in if found = c then rest else raise Malformed
        end

      fun chars (0, stream, taken) = (List.rev taken, stream)
        | chars (n, stream, taken) =
            let val (c, rest) = expect (getc stream) in chars (n - 1, rest, c :: taken) end

      fun name names stream =
        let val (taken, rest) = chars (3, stream, [])
        in (expect (indexOf (String.isPrefix (String.implode taken), names)), skip #" " rest)
        end

      fun digit c = if Char.isDigit c then Char.ord c - Char.ord #"0" else raise Malformed

      (* The first digit may be a space, as C pads the day. *)
      fun number width stream =
        let
          val (taken, rest) = chars (width, stream, [])
          val digits = case taken of #" " :: digits => digits | digits => digits
        in
          (List.foldl (fn (c, n) => n * 10 + digit c) 0 digits, rest)
        end
    in
      let
        val (_, stream) = name weekdayNames (StringCvt.skipWS getc stream)
        val (month, stream) = name monthNames stream
        val (day, stream) = number 2 stream
        val (hour, stream) = number 2 (skip #" " stream)
        val (minute, stream) = number 2 (skip #":" stream)
        val (second, stream) = number 2 (skip #":" stream)
        val (year, stream) = number 4 (skip #" " stream)
      in
        SOME (date {year = year, month = List.nth (months, month), day = day, hour = hour,
                    minute = minute, second = second, offset = NONE},
              stream)
      end
      handle Malformed => NONE
    end

  fun fromString text = StringCvt.scanString scan text
end
