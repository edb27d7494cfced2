(* internal: structure Calendar *)

(* The Gregorian calendar, extended to every year. Months count from 0 and days of a month from 1;
   day numbers count from 1 January 1970. *)
structure Calendar =
struct
  fun yearStart (year : int64) =
    let val past = year - 1
    in past * 365 + past div 4 - past div 100 + past div 400 - 719162
    end

  (* From March on, the months' lengths repeat every five: 153 days. *)
  fun monthStart (year, month : int64) =
    if month < 2 then yearStart year + 31 * month
    else yearStart (year + 1) - 306 + (153 * (month - 2) + 2) div 5

  fun toDayNumber (year, month, day) = monthStart (year, month) + day - 1

  fun fromDayNumber n =
    let
      fun findYear year = if yearStart year > n then findYear (year - 1) else year
      val year = findYear (1971 + n * 400 div 146097)
      fun findMonth month = if monthStart (year, month) > n then findMonth (month - 1) else month
      val month = findMonth 11
    in
      (year, month, n - monthStart (year, month) + 1)
    end

  (* Monday is 0. *)
  fun weekDay (n : int64) = (n + 3) mod 7
end
