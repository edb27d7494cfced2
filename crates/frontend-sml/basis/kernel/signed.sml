(* internal: functor SignedKernel *)

(* Checked arithmetic. The common cases are short enough to inline, and a constant divisor
   folds every test away. *)
functor SignedKernel (M : MACHINE) =
struct
  structure Machine = M
  type int = M.t

  val op < = M.ltS
  val op <= = M.leS
  fun a > b = b < a
  fun a >= b = b <= a

  fun a + b = if M.addOverflows (a, b) then raise Overflow else M.add (a, b)
  fun a - b = if M.subOverflows (a, b) then raise Overflow else M.sub (a, b)
  fun a * b = if M.mulOverflows (a, b) then raise Overflow else M.mul (a, b)
  fun ~ a = M.zero - a
  fun abs a = if a < M.zero then ~ a else a

  fun quot (a, b) =
    if b = M.zero then raise Div else if b = M.ones then ~ a else M.divS (a, b)
  fun rem (a, b) = if b = M.zero then raise Div else M.remS (a, b)

  local
    fun isPowerOfTwo b = M.andb (b, M.sub (b, M.one)) = M.zero

    fun divNonPositive (a, b) =
      let val q = quot (a, b)
      in if M.remS (a, b) > M.zero then M.sub (q, M.one) else q
      end

    fun modNonPositive (a, b) =
      let val r = rem (a, b)
      in if r > M.zero then M.add (r, b) else r
      end
  in
    (* For negative a and positive b, a div b is the complement of (complement a) div b. *)
    fun a div b =
      if b <= M.zero then divNonPositive (a, b)
      else if isPowerOfTwo b then M.shrS (a, M.ctz b)
      else
        let val sign = M.signMask a
        in M.xorb (M.divU (M.xorb (a, sign), b), sign)
        end

    fun a mod b =
      if b <= M.zero then modNonPositive (a, b)
      else if isPowerOfTwo b then M.andb (a, M.sub (b, M.one))
      else
        let val r = M.remS (a, b)
        in M.add (r, M.andb (M.signMask r, b))
        end
  end
end
