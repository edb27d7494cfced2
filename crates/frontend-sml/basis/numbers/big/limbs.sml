(* internal: structure Limbs
   int: int32 *)

(* The inner loops of long arithmetic, on arrays of 32-bit limbs, lowest first. A limb is read
   into 64 bits, where a product of two limbs plus two more cannot overflow. *)
structure Limbs =
struct
  local
    open Raw32
    infix 6 ++ --
  in
    type t = word32 array

    fun limb (a : t, i) = Bits.widenWord (get (a, i))
    fun setLimb (a : t, i, w) = set (a, i, Bits.narrowWord w)
    fun high w = Word64Kernel.>> (w, 0w32)
    fun low w = Bits.widenWord (Bits.narrowWord w)

    (* Adds the carry into r from limb i up. The sum must fit in r. *)
    fun carryInto (r, i, carry) =
      if carry = 0w0 then ()
      else
        let val sum = limb (r, i) + carry
        in setLimb (r, i, sum); carryInto (r, i ++ 1, high sum)
        end

    (* Takes the borrow out of r from limb i up. The difference must not be negative. *)
    fun borrowFrom (r, i, borrow) =
      if borrow = 0w0 then ()
      else
        let val difference = limb (r, i) - borrow
        in setLimb (r, i, difference); borrowFrom (r, i ++ 1, Word64Kernel.>> (difference, 0w63))
        end

    (* r[at..] = a[at..] + b, over b's length; gives the carry. *)
    fun add (r, a, at, b) =
      let
        val n = length b
        fun loop (i, j, carry) =
          if i = n then carry
          else
            let val sum = limb (a, j) + limb (b, i) + carry
            in setLimb (r, j, sum); loop (i ++ 1, j ++ 1, high sum)
            end
      in
        loop (0, at, 0w0)
      end

    (* r = a - b, over n limbs; gives the borrow. *)
    fun subtract (r, a, b, n) =
      let
        fun loop (i, borrow) =
          if i = n then borrow
          else
            let val difference = limb (a, i) - limb (b, i) - borrow
            in setLimb (r, i, difference); loop (i ++ 1, Word64Kernel.>> (difference, 0w63))
            end
      in
        loop (0, 0w0)
      end

    (* r = a * m + carry, over a's first n limbs; gives the carry. *)
    fun multiply (r, a, n, m, carry) =
      let
        fun loop (i, carry) =
          if i = n then carry
          else
            let val product = limb (a, i) * m + carry
            in setLimb (r, i, product); loop (i ++ 1, high product)
            end
      in
        loop (0, carry)
      end

    (* Adds a times the two limbs m0 and m1 into r[at..]. The two rows have separate carries, so
       the processor overlaps them. *)
    fun addProduct (r, at, a, m0, m1) =
      let
        val n = length a
        fun loop (i, j, previous, carry0, carry1) =
          if i = n then
            let val sum = previous * m1 + carry0 + carry1
            in carryInto (r, j, low sum); carryInto (r, j ++ 1, high sum)
            end
          else
            let
              val current = limb (a, i)
              val row0 = current * m0 + limb (r, j) + carry0
              val row1 = previous * m1 + low row0 + carry1
            in
              setLimb (r, j, row1);
              loop (i ++ 1, j ++ 1, current, high row0, high row1)
            end
      in
        loop (0, at, 0w0, 0w0, 0w0)
      end

    (* Takes a * m out of r[at..], over a's length; gives the borrow. It adds to r's
       complement, which needs one carry where subtracting needs two. *)
    fun subtractProduct (r, at, a, m) =
      let
        val n = length a
        fun loop (i, j, borrow) =
          if i = n then borrow
          else
            let
              val sum = limb (a, i) * m + Bits.widenWord (Word32Kernel.notb (get (r, j))) + borrow
            in
              set (r, j, Word32Kernel.notb (Bits.narrowWord sum));
              loop (i ++ 1, j ++ 1, high sum)
            end
      in
        loop (0, at, 0w0)
      end

    (* q = a div d, over n limbs; gives the remainder. *)
    fun divide (q, a, n, d) =
      let
        fun loop (i, remainder) =
          if i < 0 then remainder
          else
            let
              val part = Word64Kernel.<< (remainder, 0w32) + limb (a, i)
              val digit = Word64Kernel.Machine.divU (part, d)
            in
              setLimb (q, i, digit);
              loop (i -- 1, part - digit * d)
            end
      in
        loop (n -- 1, 0w0)
      end

    (* r[at..] = a shifted left by fewer than 32 bits, over a's length; gives the carry. *)
    fun shiftLeft (r, at, a, bits) =
      let
        val n = length a
        fun loop (i, carry) =
          if i = n then carry
          else
            let val shifted = Word64Kernel.Machine.shl (limb (a, i), bits)
            in setLimb (r, at ++ i, shifted + carry); loop (i ++ 1, high shifted)
            end
      in
        loop (0, 0w0)
      end
  end
end
