(* internal: structure Quadrant
   int: int32 *)

(* Writes a finite angle as k * pi/2 + r, with |r| at most about pi/4. *)
structure Quadrant =
struct
  val halfPi = (1.5707963267948966, 6.123233995736766E~17)

  local
    open Word64Kernel.Machine
    infix 6 ++
    val op ++ = Raw32.++

    (* The bits of 2/pi, highest first, after 64 zeros. *)
    val twoOverPi =
      "\000\000\000\000\000\000\000\000\162\249\131\110\078\068\021\041\252\039\087\209\
      \\245\052\221\192\219\098\149\153\060\067\144\065\254\081\099\171\222\187\197\097\
      \\183\036\110\058\066\077\210\224\006\073\046\234\009\209\146\028\254\029\235\028\
      \\177\041\167\062\232\130\053\245\046\187\068\132\233\156\112\038\180\095\126\065\
      \\057\145\214\057\131\083\057\244\156\132\095\139\189\249\040\059\031\248\151\255\
      \\222\005\152\015\239\047\017\139\090\010\109\031\109\054\126\207\039\203\009\183\
      \\079\070\063\102\158\095\234\045\117\039\186\199\235\229\241\123\061\007\057\247\
      \\138\082\146\234\107\251\095\177\031\141\093\008\086\003\048\070"

    fun bitsAt (position : int32) =
      let
        val (first, skipped) = (position div 8, Bits.unsigned32 position mod 0w8)
        fun byte i = Bits.widenWord (Bits.charToWord (Raw32.sub (twoOverPi, first ++ i)))
        fun loop (8, w) = shl (w, skipped) + shrU (byte 8, 0w8 - skipped)
          | loop (i, w) = loop (i ++ 1, shl (w, 0w8) + byte i)
      in
        loop (0, 0w0)
      end

    fun toReal w = Real64Kernel.fromInt64 (Bits.signed64 w)

    (* Multiplies by just the 192 bits of 2/pi that matter modulo 4 (Payne and Hanek, Radian
       Reduction for Trigonometric Functions). No double comes within 2^-62 of a multiple of
       pi/2, so 126 bits of fraction are enough. *)
    fun exactly x =
      let
        val (m, e) = Binary64.decode x
        val (carry, middle) = Wide.multiply (m, bitsAt (e ++ 126))
        val low = middle + #1 (Wide.multiply (m, bitsAt (e ++ 190)))
        val high = m * bitsAt (e ++ 62) + carry + (if low < middle then 0w1 else 0w0)
        val k = Bits.narrowWord (shrU (high + shl (0w1, 0w61), 0w62))
        (* The signed fraction in pieces of 53, 53 and 20 bits. *)
        val first = toReal (shrS (shl (high, 0w2), 0w11))
        val second = toReal (shrU (shl (high, 0w55) + shrU (low, 0w9), 0w11))
        val third = toReal (andb (low, 0wxFFFFF))
        val ulp = 1.1102230246251565E~16
        val (sum, rest) = Pair.sum (first * ulp, second * ulp * ulp)
        val fraction = Pair.orderedSum (sum, rest + third * ulp * ulp / 1048576.0)
        val r = Pair.orderedSum (Pair.multiply (fraction, halfPi))
      in
        if x < 0.0 then (0w0 - k, Pair.negate r) else (k, r)
      end
  in
    (* Gives k's low bits. Moderate angles subtract pi/2 in three parts, the first two short
       enough to multiply exactly (Cody and Waite). *)
    fun reduce x : word32 * Pair.t =
      if abs x < 1E6 then
        let
          val (multiple, k) = Exponential.nearest (x * 0.6366197723675814)
          val (high, low) =
            Pair.sum (x - multiple * 1.5707963267341256, multiple * ~6.077100506303966E~11)
        in
          if abs high < abs multiple * 1E~17 then exactly x
          else (Bits.unsigned32 k, Pair.orderedSum (high, low - multiple * 2.0222662487959506E~21))
        end
      else exactly x
  end
end
